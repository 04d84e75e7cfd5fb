package sandbox

import "assize/backend/domain"

// Libraries are the parts of each language's own library that are of most use in a check. The rest are there too.
var Libraries = map[domain.Language][]string{
	domain.Python: {"ast", "base64", "collections", "csv", "dataclasses", "datetime", "decimal", "difflib", "fractions", "functools", "hashlib",
		"html", "ipaddress", "itertools", "json", "math", "re", "statistics", "string", "textwrap", "tomllib", "unicodedata", "urllib.parse", "xml.etree.ElementTree"},
	domain.JavaScript: {"Array", "BigInt", "Date", "JSON", "Map", "Math", "Number", "Object", "RegExp", "Set", "String", "console"},
}
