package sandbox

import (
	_ "embed"
	"errors"

	"modernc.org/quickjs"

	"assize/backend/domain"
)

//go:embed harness.js
var javaScriptHarness string

// runJavaScript gives the engine no module loader and none of QuickJS's own libraries, which is where files and processes are.
func runJavaScript(w *worker) error {
	vm, err := quickjs.NewVM()
	if err != nil {
		return err
	}
	vm.SetMemoryLimit(uintptr(Stated.Megabytes) << 20)
	err = errors.Join(
		vm.RegisterFunc("exchange", func(message string) string { return string(w.exchange(message)) }, false),
		vm.RegisterFunc("write", func(text string) { _, _ = w.Write([]byte(text)) }, false))
	if err != nil {
		return err
	}
	_, err = vm.Eval("(function () {"+javaScriptHarness+"\nserve("+domain.JSON(helperNames())+");})()", quickjs.EvalGlobal)
	return err
}
