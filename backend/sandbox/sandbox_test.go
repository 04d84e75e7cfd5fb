package sandbox_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/sandbox"
)

var yesNo = domain.Rubric{Type: domain.YesNo}

// both is one piece of code in each language.
type both struct{ python, javascript string }

func (b both) each(t *testing.T, test func(t *testing.T, code domain.Code)) {
	for language, source := range map[domain.Language]string{domain.Python: b.python, domain.JavaScript: b.javascript} {
		t.Run(string(language), func(t *testing.T) { test(t, domain.Code{Language: language, Source: source, Result: domain.Boolean}) })
	}
}

// evaluating runs each item's output as the body of a function, so that one worker serves many cases.
var evaluating = both{
	"def evaluate(output):\n    scope = {}\n    exec('def f():\\n ' + output.replace('\\n', '\\n '), scope)\n    return scope['f']()",
	"function evaluate({output}) {\n  return new Function(output)();\n}",
}

func outputs(texts ...string) (items []sandbox.Variables) {
	for _, text := range texts {
		items = append(items, sandbox.VariablesOf(domain.Item{Output: &text}, false, nil))
	}
	return items
}

func run(t testing.TB, s *sandbox.Sandbox, code domain.Code, items []sandbox.Variables) (all []sandbox.Outcome) {
	rubric := yesNo
	if code.Result == domain.Float {
		rubric.Type = domain.Number
	}
	program := s.Open(code, rubric)
	defer program.Close()
	require.NoError(t, program.Run(t.Context(), items, func(at int, o sandbox.Outcome) error {
		assert.Len(t, all, at)
		all = append(all, o)
		return nil
	}))
	require.Len(t, all, len(items))
	return all
}

type scenario struct {
	body both
	// wanted is the value, "abstained", or a pattern for the error.
	wanted string
}

func play(t *testing.T, s *sandbox.Sandbox, result domain.ResultType, scenarios ...scenario) {
	evaluating.each(t, func(t *testing.T, code domain.Code) {
		var bodies, wanted []string
		for _, one := range scenarios {
			if body := map[domain.Language]string{domain.Python: one.body.python, domain.JavaScript: one.body.javascript}[code.Language]; body != "" {
				bodies, wanted = append(bodies, body), append(wanted, one.wanted)
			}
		}
		code.Result = result
		for i, o := range run(t, s, code, outputs(bodies...)) {
			got := strings.TrimSpace(string(o.Value) + map[bool]string{true: "abstained"}[o.Abstained] + " " + o.Rationale)
			if o.Error != "" {
				assert.Empty(t, got, "a failure is never a score")
				got = "error: " + o.Error
			}
			assert.Regexp(t, "^(?s:"+wanted[i]+")$", got, bodies[i])
		}
	})
}

var fine = scenario{both{"return True", "return true"}, "true"}

func TestAFunctionReturnsAValueWithOrWithoutARationaleOrAbstains(t *testing.T) {
	play(t, &sandbox.Sandbox{}, domain.Boolean, fine,
		scenario{both{"return False, 'Too long: é 中 😀'", "return [false, 'Too long: é 中 😀']"}, "false Too long: é 中 😀"},
		scenario{both{"return {'value': True, 'rationale': 'Fine.'}", "return {value: true, rationale: 'Fine.'}"}, "true Fine."},
		scenario{both{"return True, None", "return [true, null]"}, "true"},
		scenario{both{"return None", "return null"}, "abstained"},
		scenario{both{"return None, 'No numbers.'", "return [null, 'No numbers.']"}, "abstained No numbers."},
		scenario{both{"return True, 'x' * 10**6", "return [true, 'x'.repeat(1e6)]"}, "true x{1000}x{999}…"},
		scenario{both{"return 'true'", "return 'true'"}, `error: evaluate returned .true. \([sS]tr(ing)?\). Return (True or False|true or false).*`},
		scenario{both{"return 1", "return 1"}, "error: evaluate returned 1, and the result is set to boolean.*"},
		scenario{both{"return [True, False]", "return [true, false]"}, `error: evaluate returned .*\((list|Array)\).*`},
		scenario{both{"import re; return re.match('a', 'a')", "return 'a'.match(/a/)"}, `error: evaluate returned .*\((Match|Array)\).*`},
		scenario{both{javascript: "return"}, "error: evaluate returned undefined.*"},
		scenario{both{javascript: "return Promise.resolve(true)"}, `error: .*\(Promise\).*`},
		scenario{both{"raise ValueError('No.')", "throw new RangeError('No.')"}, `error: Line \d: (Value|Range)Error: No.`},
		scenario{both{"raise SystemExit(0)", "throw ''"}, "error: .+"},
		fine)
	play(t, &sandbox.Sandbox{}, domain.Float,
		scenario{both{"return 0.1 + 0.2", "return 0.1 + 0.2"}, "0.30000000000000004"},
		scenario{both{"return 3", "return 3n"}, "3"},
		scenario{both{"return -0.0", "return -0"}, "0"},
		scenario{both{"return 1e-7", "return 1e-7"}, "0.0000001"},
		scenario{both{"import decimal; return decimal.Decimal('1.5')", ""}, "1.5"},
		scenario{both{"return float('nan')", "return NaN"}, "error: evaluate returned (nan|NaN). Return a finite number.*"},
		scenario{both{"return float('-inf')", "return -Infinity"}, "error: .*finite number.*"},
		scenario{both{"return 10**400", "return 1e300"}, "error: .+"},
		scenario{both{"return True", "return true"}, "error: .*set to float. Return a number.*"})
}

func TestEachLimitIsAnErrorOnThatItemAlone(t *testing.T) {
	play(t, &sandbox.Sandbox{Timeout: time.Second}, domain.Boolean,
		scenario{both{"while True: pass", "for (;;) {}"}, "error: The code was stopped after 1 second.*"}, fine,
		scenario{both{javascript: "return /^(a+)+$/.test('a'.repeat(60) + 'b')"}, "error: The code was stopped.*"}, fine)
	play(t, &sandbox.Sandbox{Timeout: time.Minute}, domain.Boolean,
		scenario{both{"a = []\nwhile True: a.append(bytearray(10**7))", "const a = []; for (;;) a.push(new Uint8Array(1e7))"}, "error: .*ran out of its 256 MB.*"}, fine,
		scenario{both{"return len('x' * 10**9) > 0", "return new Uint8Array(1e9).length > 0"}, "error: .*ran out of its 256 MB.*"},
		scenario{both{"return len(bytearray(10**8)) > 0", "return new Uint8Array(1e8).length > 0"}, "true"},
		scenario{both{"def g(): g()\ng()", "(function g() { g() })()"}, "error: .*(recursion|stack).*"}, fine,
		scenario{both{"import json; json.loads('[' * 10**6)", "JSON.parse('['.repeat(1e6))"}, "error: .*(recursion|stack).*"}, fine,
		scenario{both{"import posix; posix._exit(0)", ""}, "error: .*made it exit.*"}, fine)
}

func TestAHelperIsHeldToTheLimitsToo(t *testing.T) {
	const doubling = `{"$defs": {"a": {"items": {"anyOf": [{"$ref": "#/$defs/a"}, {"$ref": "#/$defs/a"}]}, "type": "array"}}, "$ref": "#/$defs/a"}`
	deep := strings.Repeat("[", 60) + "1" + strings.Repeat("]", 60)
	all := run(t, &sandbox.Sandbox{Timeout: time.Minute}, domain.Code{Language: domain.JavaScript, Source: evaluating.javascript, Result: domain.Boolean},
		outputs("return schema_errors("+deep+", "+doubling+").length > 0", "return true"))
	assert.Contains(t, all[0].Error, "ran out of its 256 MB")
	assert.Equal(t, domain.Yes, all[1].Value)
}

func TestWhatIsPrintedIsKeptUpToALimitEvenAtATimeOut(t *testing.T) {
	both{
		"import sys\ndef evaluate(output):\n    print(output, {'a': 1})\n    print('é' * int(output), file=sys.stderr)\n    while output == '1': pass\n    return True",
		"function evaluate({output}) {\n  console.log(output, {a: 1});\n  console.error('é'.repeat(output));\n  while (output == 1);\n  return true }",
	}.each(t, func(t *testing.T, code domain.Code) {
		all := run(t, &sandbox.Sandbox{Timeout: 2 * time.Second}, code, outputs("100000", "2", "1"))
		assert.Equal(t, domain.Yes, all[0].Value)
		assert.InDelta(t, sandbox.Stated.PrintedBytes, len(all[0].Printed), 30)
		assert.True(t, strings.HasSuffix(all[0].Printed, "é\n[The rest was cut.]"))
		assert.Regexp(t, "^2 {.a.: ?1}\néé\n$", all[1].Printed)
		assert.Positive(t, all[1].Seconds)
		assert.Contains(t, all[2].Error, "stopped")
		assert.Regexp(t, "^1 .*\né\n$", all[2].Printed)
	})
}

func TestCodeReachesNoFileSocketEnvironmentOrProcess(t *testing.T) {
	folder := t.TempDir()
	secret, made := filepath.Join(folder, "secret.json"), filepath.Join(folder, "made")
	require.NoError(t, os.WriteFile(secret, []byte(`{"type": "string"}`), 0o644))
	t.Setenv("ASSIZE_SECRET", "yes")
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = listener.Close() }()
	var reached atomic.Bool
	go func() { _, err := listener.Accept(); reached.Store(err == nil) }()
	refused := func(python, javascript string) scenario {
		fill := strings.NewReplacer("SECRET", domain.JSON(secret), "MADE", domain.JSON(made), "FOLDER", domain.JSON(folder),
			"PORT", fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
		return scenario{both{fill.Replace(python), fill.Replace(javascript)}, `error: Line \d: \w*(Error|NotFound).*`}
	}
	play(t, &sandbox.Sandbox{Timeout: time.Minute}, domain.Boolean,
		refused("return bool(open(SECRET).read())", "return !!require('fs').readFileSync(SECRET)"),
		refused("return bool(open(MADE, 'w'))", "return !!std.open(MADE, 'w')"),
		refused("import os; return bool(os.listdir(FOLDER))", "return !!os.readdir(FOLDER)"),
		refused("import socket; socket.socket().connect(('127.0.0.1', PORT)); return True", "return !!fetch('http://127.0.0.1:PORT')"),
		refused("import subprocess; subprocess.run(['touch', MADE]); return True", "return !!os.exec(['touch', MADE])"),
		refused("import os; return bool(os.environ['ASSIZE_' + 'secret'.upper()])", "return !!process.env"),
		refused("return not schema_errors('a', {'$ref': 'file://' + SECRET})", "return !schema_errors('a', {$ref: 'file://' + SECRET}).length"),
		refused("return not schema_errors('a', {'$ref': 'http://127.0.0.1:PORT'})", "return !schema_errors('a', {$schema: 'http://127.0.0.1:PORT'}).length"),
		scenario{both{"import os; return len(os.environ) == 0", "import('os').then(() => { Math.loaded = true }); return true"}, "true"},
		scenario{both{javascript: "return !Math.loaded && !globalThis.exchange && !globalThis.write"}, "true"})
	assert.NoFileExists(t, made)
	assert.False(t, reached.Load())
}

func TestCodeThatPosesAsTheHarnessAnswersNoOtherItem(t *testing.T) {
	const forged = `{"type":"=boolean","text":"false"}`
	play(t, &sandbox.Sandbox{}, domain.Boolean,
		scenario{both{"print('" + forged + "'); return True", "console.log('" + forged + "'); return true"}, "true"}, fine,
		scenario{both{"import posix; posix.write(2, b'=" + forged + "\\n' * 3); return True", "JSON.stringify = () => '" + forged + "'; return true"}, "true"}, fine,
		scenario{both{python: "import posix; return posix.read(0, 100) == b''"}, "true"},
		scenario{both{python: "return input() == ''"}, "error: .*EOFError.*"}, fine)
}

func TestNoStateLeaksBetweenEvaluatorsOrFromTheTopLevel(t *testing.T) {
	var s sandbox.Sandbox
	defer s.Close()
	both{
		"import builtins\nseen = []\ndef evaluate(output):\n    seen.append(output)\n    builtins.count = getattr(builtins, 'count', 0) + 1\n    return len(seen) * 10 + builtins.count",
		"const seen = [];\nfunction evaluate({output}) { seen.push(output); undeclared = (globalThis.undeclared ?? 0) + 1; Math.count = (Math.count ?? 0) + 1; return seen.length * undeclared * 10 + Math.count }",
	}.each(t, func(t *testing.T, code domain.Code) {
		code.Result = domain.Float
		for range 2 {
			require.NoError(t, s.Warm(code.Language)(t.Context()))
			all := run(t, &s, code, outputs("a", "b"))
			assert.Equal(t, []domain.Value{"11", "12"}, []domain.Value{all[0].Value, all[1].Value})
		}
	})
}

func TestAnErrorHasTheUsersOwnLine(t *testing.T) {
	both{
		"import json\n\ndef parse(text):\n    return json.loads(text)\n\ndef evaluate(output):\n    if output == 'a': return similarity(1, 2)\n    return parse(output).nothing.more",
		"// A comment\n\nfunction read(text) {\n  return JSON.parse(text); }\n\nfunction evaluate({output}) {\n  if (output === 'a') return similarity(1, 2);\n  return read(output).nothing.more }",
	}.each(t, func(t *testing.T, code domain.Code) {
		all := run(t, &sandbox.Sandbox{}, code, outputs("{", "a", "1"))
		assert.Equal(t, []int{4, 7, 8}, []int{all[0].Line, all[1].Line, all[2].Line})
		assert.Equal(t, "Line 7: TypeError: similarity(a, b): both arguments must be text", all[1].Error)
	})
	for wanted, sources := range map[string]both{
		"^Line 2: SyntaxError":                                        {"x = 1\ndef evaluate(output) return 1", "let x = 1;\nfunction evaluate( { return 1 }"},
		"has no function called evaluate":                             {"def check(output): return True", "function check() { return true }"},
		"^Line 2: .*(outptu is not a variable|missing.* not defined)": {"\ndef evaluate(outptu): return True", "\nmissing();"},
	} {
		sources.each(t, func(t *testing.T, code domain.Code) {
			for _, o := range run(t, &sandbox.Sandbox{}, code, outputs("a", "b")) {
				assert.Regexp(t, wanted, o.Error)
			}
		})
	}
}

func TestJavaScriptIsTakenAsPeopleWriteItAndAWrongSignatureIsNeverAScore(t *testing.T) {
	for source, wanted := range map[string]string{
		"export default function evaluate({ output }) { return true }":                               "^true$",
		"module.exports = { evaluate: () => ({ value: true, reason: 'Fine.' }) }":                    "^trueFine.$",
		"function evaluate(item) { return item.output === 'a' }\nexports.f = evaluate":               "^true$",
		"var module = 1; function similarity() { return true }\nconst evaluate = () => similarity()": "^true$",
		"function evaluate(output) {\n  return output.length < 500 }":                                "^Line 2: .*length is not a variable",
		"function evaluate(output) { return /a/.test(output) }":                                      "is not a variable",
		"function evaluate({ output, reference }) { return output === reference }":                   "reference is not a variable",
		"function evaluate(output, inputs) { return true }":                                          "takes one object",
		"function evaluate() {\n  return true;\n}\n}\n\nlet a;":                                      "^Line 4: SyntaxError",
		"function evaluate() {\n  return true;\n":                                                    "^Line 2: SyntaxError[^)]*$",
	} {
		o := run(t, &sandbox.Sandbox{}, domain.Code{Language: domain.JavaScript, Source: source, Result: domain.Boolean}, outputs("a"))[0]
		assert.Regexp(t, wanted, string(o.Value)+o.Rationale+o.Error, source)
	}
}

func TestBothLanguagesGetTheSameVariablesAndHelpers(t *testing.T) {
	var item domain.Item
	require.NoError(t, json.Unmarshal([]byte(`{"inputs": {"q": "a\n\u0000😀", "n": [1.5, null]}, "output": "", "reference_output": "r", "metadata": {"k": true},
		"history": [{"role": "user", "content": "Hi"}], "tool_calls": [{"id": "1", "function": {"name": "f", "arguments": "{\n\"x\": 1}"}}, {"name": "g", "input": {}}, "h"]}`), &item))
	agents := item
	agents.Target, agents.ToolCalls = "agent:booking", domain.None
	both{
		"import json\ndef evaluate(**all):\n    print(json.dumps([all, edit_distance('😀ab', 'ac'), similarity(b='abcd', a='abce'), similarity('', ''), schema_errors({'a': [1, 'x']}, {'properties': {'a': {'items': {'type': 'integer'}}}, 'required': ['b']})]))",
		"function evaluate(all) { console.log([all, edit_distance('😀ab', 'ac'), similarity('abcd', 'abce'), similarity('', ''), schema_errors({a: [1, 'x']}, {properties: {a: {items: {type: 'integer'}}}, required: ['b']})]); return null }",
	}.each(t, func(t *testing.T, code domain.Code) {
		all := run(t, &sandbox.Sandbox{Timeout: time.Minute}, code, []sandbox.Variables{sandbox.VariablesOf(item, true, new(0.5)), sandbox.VariablesOf(agents, false, nil)})
		const common = `"inputs": {"q": "a\n\u0000😀", "n": [1.5, null]}, "output": "", "metadata": {"k": true}}, 2, 0.75, 1, ["a.1: got string, want integer", "missing property 'b'"]]`
		assert.JSONEq(t, `[{"reference_output": "r", "reference_similarity": 0.5, "history": [{"role": "user", "content": "Hi"}], "tool_calls": [
			{"name": "f", "arguments": {"x": 1}, "id": "1", "function": {"name": "f", "arguments": "{\n\"x\": 1}"}},
			{"name": "g", "arguments": {}, "input": {}}, {"name": "h", "arguments": {}}], `+common, all[0].Printed)
		assert.JSONEq(t, `[{"history": [], "tool_calls": [], `+common, all[1].Printed)
	})
}

func TestEachLibraryThatTheHelpNamesCanBeImported(t *testing.T) {
	bodies := []string{"from dataclasses import dataclass\n@dataclass\nclass A:\n x: 'int'\nreturn A(1).x == 1"}
	for _, name := range sandbox.Libraries[domain.Python] {
		bodies = append(bodies, "import "+name+"; return True")
	}
	for i, o := range run(t, &sandbox.Sandbox{Timeout: time.Minute}, domain.Code{Language: domain.Python, Source: evaluating.python, Result: domain.Boolean}, outputs(bodies...)) {
		assert.Equal(t, domain.Yes, o.Value, "%s: %s", bodies[i], o.Error)
		t.Log(bodies[i], o.Seconds)
	}
	for _, name := range sandbox.Libraries[domain.JavaScript] {
		o := run(t, &sandbox.Sandbox{}, domain.Code{Language: domain.JavaScript, Source: evaluating.javascript, Result: domain.Boolean}, outputs("return !!"+name))
		assert.Equal(t, domain.Yes, o[0].Value, name)
	}
}

func TestCancellingStopsAnEndlessLoopAndScoresNothing(t *testing.T) {
	program := (&sandbox.Sandbox{Timeout: time.Hour}).Open(domain.Code{Language: domain.JavaScript, Source: evaluating.javascript, Result: domain.Boolean}, yesNo)
	defer program.Close()
	ctx, cancel := context.WithCancel(t.Context())
	found := 0
	err := program.Run(ctx, outputs("return true", "for (;;);"), func(int, sandbox.Outcome) error {
		found++
		time.AfterFunc(50*time.Millisecond, cancel)
		return nil
	})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, found)
}
