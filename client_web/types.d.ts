// The page's own types. The protocol's are in js/generated/wire.d.ts.
type Game = {
  rules: Wire.Rules;
  piles: string[][];
  foundations: Record<string, string>;
  reshuffles: number;
  previous: Game | null;
};
type View = import("preact").ComponentChildren;
type Attributes = Record<string, unknown>;
type FormValues = Record<string, string>;
