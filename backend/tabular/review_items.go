package tabular

import (
	"cmp"
	"strings"
)

var reviewRoles = map[string]Role{
	"ID": RoleID, "Case": RoleCase, "Split": RoleSplit, inputPrefix: RoleInput, metadataPrefix: RoleMetadata,
	HistoryHeader: RoleHistory, ToolCallsHeader: RoleToolCalls, OutputHeader: RoleOutput, ReferenceHeader: RoleReference,
}

// ReviewPlan reads a review workbook's items without their answers, which would otherwise pass for inputs and references.
func ReviewPlan(src Source) (Plan, error) {
	f, err := open(src, Reading{Sheet: ItemsSheet}, true)
	if err != nil {
		return Plan{}, err
	}
	defer f.close()
	plan := Plan{Sheet: ItemsSheet, Columns: f.table.unplanned()}
	for i, c := range plan.Columns {
		prefix, _, _ := strings.Cut(c.Name, ": ")
		plan.Columns[i].Role = cmp.Or(reviewRoles[c.Name], reviewRoles[prefix+": "], RoleIgnore)
	}
	return plan, nil
}
