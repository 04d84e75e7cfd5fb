import type { components } from "./schema";

type Schemas = components["schemas"];

/** An answer, or a field of an item: any JSON, with null for no answer. */
export type Value = unknown;

export type Agreement = Schemas["StatsAgreement"];
export type AlignReport = Schemas["AligningReport"];
export type Assessment = Schemas["ExploringAssessment"];
export type Batch = Schemas["Batch"];
export type Catalog = Schemas["ExploringCatalog"];
export type Code = Schemas["Code"];
export type CodeDraft = Schemas["DefiningCodeDraft"];
export type CodeHelp = Schemas["CodeHelp"];
export type CodeTemplate = Schemas["ChecksTemplate"];
export type Column = Schemas["TabularColumn"];
export type Content = Schemas["Content"];
export type Criterion = Schemas["Criterion"];
export type Detail = Schemas["ExploringDetail"];
export type Evaluator = Schemas["Evaluator"];
export type Filter = Schemas["Filter"];
export type Fit = Schemas["Fit"];
export type ImportPreview = Schemas["TabularPreview"];
export type Item = Schemas["Item"];
export type Job = Schemas["Job"];
export type Judge = Schemas["Judge"];
export type Label = Schemas["Label"];
export type LabelPick = Label["pick"];
export type OfferedFile = Schemas["File"];
export type Order = Schemas["FilterOrder"];
export type Plan = Schemas["TabularPlan"];
export type Result = Schemas["ReportingResult"];
export type Row = Schemas["ExploringRow"];
export type Rubric = Schemas["Rubric"];
export type Score = Schemas["Score"];
export type Scope = Schemas["FilterScope"];
export type Standing = Schemas["ReportingStanding"];
export type State = Schemas["State"];
export type Summary = Schemas["StatsSummary"];
export type Table = Schemas["StatsTable"];
export type Tried = Schemas["DefiningTried"];
export type Trust = Schemas["ReportingTrust"];
export type Version = Schemas["Version"];

export type Operand = Omit<Order, "descending">;
