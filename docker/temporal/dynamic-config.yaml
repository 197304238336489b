# One server gains nothing from partitions but the forwarding between them.
matching.numTaskqueueReadPartitions:
  - value: 1
matching.numTaskqueueWritePartitions:
  - value: 1
# The stock value holds back any timer that is due in under a second.
history.timerProcessorMaxTimeShift:
  - value: 50ms
# Past the stock 20 reads a second, the server stops looking for the next timer, and timers fire late in clumps.
history.timerProcessorMaxPollRPS:
  - value: 500
# The worker uses its search attributes as soon as it has registered them.
system.forceSearchAttributesCacheRefreshOnRead:
  - value: true
