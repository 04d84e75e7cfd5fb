#!/usr/bin/env bash
# Runs a command against a real Ollama server with a real model, both private to
# the tests and cached between runs. The command finds them through OLLAMA_HOST
# and ASSIZE_TEST_MODEL, and an embedding model through ASSIZE_TEST_EMBEDDER.
set -euo pipefail

repo=HuggingFaceTB/SmolLM2-135M-Instruct
quantize=q8_0
cache=${ASSIZE_TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/assize-test}

say() { echo "test-ollama: $*" >&2; }
fail() { say "$@"; exit 1; }
usage() {
  echo "usage: $0 [--model HUGGING_FACE_NAME] [--quantize TYPE] COMMAND..." >&2
  exit 2
}

# install PROGRAM FOLDER PACKAGE
install() {
  [[ -x $cache/$2/bin/$1 ]] && return
  command -v micromamba >/dev/null || fail "micromamba is needed to install $3. Install it and run this again."
  say "installing $3"
  micromamba create --yes --quiet --prefix "$cache/$2" --channel conda-forge "$3" >&2
}

ollama() { "$cache/ollama/bin/ollama" "$@"; }

start_server() {
  : >"$work/server.log"
  # Port 0 lets the system choose a free port, which the server then logs.
  OLLAMA_HOST=127.0.0.1:0 OLLAMA_MODELS=$cache/models OLLAMA_NO_CLOUD=1 OLLAMA_NOPRUNE=1 \
    "$cache/ollama/bin/ollama" serve >"$work/server.log" 2>&1 &
  server=$!
  for _ in {1..600}; do
    OLLAMA_HOST=$(sed -n 's/.*Listening on \(127\.0\.0\.1:[0-9]*\).*/\1/p' "$work/server.log")
    export OLLAMA_HOST
    [[ $OLLAMA_HOST ]] && ollama list >/dev/null 2>&1 && return
    kill -0 "$server" 2>/dev/null || break
    sleep 0.1
  done
  cat "$work/server.log" >&2
  fail "Ollama did not start. Its log is above."
}

# download REPO FILES...
download() {
  install hf huggingface huggingface_hub
  say "downloading $1"
  local options=(--local-dir "$cache/weights/$1" --quiet) pattern
  for pattern in 'model*.safetensors' config.json 'tokenizer*' special_tokens_map.json "${@:2}"; do
    options+=(--include "$pattern")
  done
  "$cache/huggingface/bin/hf" download "$1" "${options[@]}" >"$work/download.log" 2>&1 ||
    fail "$1 could not be downloaded: $(cat "$work/download.log")"
}

# create NAME OPTIONS...
create() {
  ollama create "$@" --file "$work/Modelfile" >"$work/create.log" 2>&1 ||
    fail "Ollama could not create $1: $(tail -n 1 "$work/create.log")"
}

create_embedder() {
  local repo=sentence-transformers/all-MiniLM-L6-v2
  download $repo
  # Ollama cannot read the pooling's settings from a folder inside the model's.
  cp -r "$cache/weights/$repo" "$work/embedder"
  sed -i '1s/{/{"pooling_mode_mean_tokens": true,/' "$work/embedder/config.json"
  echo '[{"path": ".", "type": "sentence_transformers.models.Pooling"}]' >"$work/embedder/modules.json"
  echo "FROM \"$work/embedder\"" >"$work/Modelfile"
  create "$ASSIZE_TEST_EMBEDDER"
}

create_model() {
  download "$repo" generation_config.json
  local weights=$cache/weights/$repo options=("$ASSIZE_TEST_MODEL") source opening=''
  grep -q '<|im_start|>' "$weights/tokenizer_config.json" ||
    fail "$repo does not use the ChatML format, the only one that this script has a template for."

  say "creating $ASSIZE_TEST_MODEL"
  if grep -q SmolLM3ForCausalLM "$weights/config.json"; then
    install python gguf gguf=0.17.1
    source=$work/model.gguf
    "$cache/gguf/bin/python" "$(dirname "$0")/test-ollama-smollm3.py" "$weights" "$source"
    # An empty thought is how this model is told to answer at once.
    opening=$'<think>\n\n</think>\n'
  else
    source=$weights
  fi
  [[ $quantize == f16 ]] || options+=(--quantize "$quantize")

  # Without a TEMPLATE, creation succeeds and system messages silently vanish.
  cat >"$work/Modelfile" <<MODELFILE
FROM "$source"
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
$opening"""
PARAMETER stop <|im_end|>
MODELFILE
  create "${options[@]}"
}

clean_up() {
  if [[ $server ]]; then
    kill "$server" 2>/dev/null || true
    wait "$server" 2>/dev/null || true
  fi
  rm -rf "$work"
}

while [[ ${1:-} == --* ]]; do
  (($# >= 2)) || usage
  case $1 in
    --model) repo=$2 ;;
    --quantize) quantize=$2 ;;
    *) usage ;;
  esac
  shift 2
done
(($#)) || usage

ASSIZE_TEST_MODEL=$(basename "$repo" | tr '[:upper:]' '[:lower:]'):$quantize
export ASSIZE_TEST_MODEL ASSIZE_TEST_EMBEDDER=all-minilm-l6-v2:latest
server='' work=$(mktemp -d)
trap clean_up EXIT

install ollama ollama 'ollama=0.24.0=cpu*'
start_server
ollama show "$ASSIZE_TEST_MODEL" >/dev/null 2>&1 || create_model
ollama show "$ASSIZE_TEST_EMBEDDER" >/dev/null 2>&1 || create_embedder
"$@"
