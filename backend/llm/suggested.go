package llm

// Suggestion is a model to start with, until the user's own labels favour another.
type Suggestion struct {
	Name string `json:"name"`
	// MemoryGB is how much memory the computer should have.
	MemoryGB int    `json:"memory_gb"`
	Note     string `json:"note"`
}

// Suggested lists one model for each size of computer, smallest first. The
// picks follow public reviews; they were not measured with Assize.
var Suggested = []Suggestion{
	{Name: "qwen3:4b-instruct-2507-q4_K_M", MemoryGB: 8, Note: "The quickest of the three, and a 2.5 GB download."},
	{Name: "gemma4:12b", MemoryGB: 16, Note: "Larger and slower, for subtler criteria."},
	{Name: "gemma4:26b", MemoryGB: 32, Note: "The largest of the three, for a workstation."},
}
