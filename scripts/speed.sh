#!/usr/bin/env bash
# Measures Assize beside promptfoo and pandas, in a network namespace that has only loopback.
# Its arguments are those of benchmark/speed.py. It needs Linux, micromamba, iproute2, GNU time and Chromium.
set -euo pipefail
cd "$(dirname "$0")/.."

export ASSIZE_PEERS=${ASSIZE_PEERS:-${XDG_CACHE_HOME:-$HOME/.cache}/assize-peers}
ollama=(scripts/test-ollama.sh --model "${MODEL:-HuggingFaceTB/SmolLM3-3B}" --quantize "${QUANTIZE:-q4_K_M}")

[[ -x $ASSIZE_PEERS/env/bin/node ]] ||
  micromamba create --yes --quiet --prefix "$ASSIZE_PEERS/env" --channel conda-forge 'nodejs>=22' python=3.12 pandas scikit-learn scipy xlsxwriter
[[ -x $ASSIZE_PEERS/node_modules/.bin/promptfoo ]] ||
  PATH=$ASSIZE_PEERS/env/bin:$PATH npm install --no-audit --no-fund --prefix "$ASSIZE_PEERS" promptfoo@0.126.0
make --silent build TAGS= >&2
go build -o build/tools/ ./backend/llm/llmtest/scripted-ollama
# Downloads the model while there is still a network.
"${ollama[@]}" true

exec unshare --map-root-user --net bash -c 'ip link set lo up && exec "$@"' - "${ollama[@]}" python3 scripts/benchmark/speed.py "$@"
