/** The JSON type of each scalar in the schema, for typed documents. */
export interface ApiScalars {
  ID: string;
  Chips: number;
  ChipsTotal: string;
  ChipsDelta: number;
  Count: number;
  DateTime: string;
  JSON: unknown;
}
