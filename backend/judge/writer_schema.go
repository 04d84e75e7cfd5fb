package judge

import (
	"fmt"
	"strings"

	"assize/backend/domain"
)

// schema is a JSON schema. It is built as text because a model fills in
// properties in their order, which a map would lose.
type schema string

type property struct {
	name   string
	schema schema
}

func objectSchema(properties ...property) schema {
	names, members := make([]string, len(properties)), make([]string, len(properties))
	for i, p := range properties {
		names[i], members[i] = p.name, domain.JSON(p.name)+":"+string(p.schema)
	}
	return schema(fmt.Sprintf(`{"type":"object","properties":{%s},"required":%s,"additionalProperties":false}`, strings.Join(members, ","), domain.JSON(names)))
}

func listSchema(entry schema, least, most int) schema {
	return schema(fmt.Sprintf(`{"type":"array","items":%s,"minItems":%d,"maxItems":%d}`, entry, least, most))
}

func textSchema(characters int) schema {
	return schema(fmt.Sprintf(`{"type":"string","maxLength":%d}`, characters))
}

// numberSchema allows 1 to most.
func numberSchema(most int) schema {
	numbers := make([]int, most)
	for i := range numbers {
		numbers[i] = i + 1
	}
	return schema(`{"type":"integer","enum":` + domain.JSON(numbers) + `}`)
}
