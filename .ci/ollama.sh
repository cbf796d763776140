#!/usr/bin/env bash
# Installs Ollama and a 135M model under .tools/ for the protocol tests. Safe to repeat.
# Needs micromamba and python3. The model proves the wire formats, never accuracy.
set -euo pipefail

tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
ollama="$tools/ollama/bin/ollama"
export OLLAMA_MODELS="$tools/ollama-models" OLLAMA_NO_CLOUD=1

[ -x "$ollama" ] || micromamba create -y -q -p "$tools/ollama" -c conda-forge 'ollama=0.24.0=cpu*'
[ -f "$OLLAMA_MODELS/ready" ] && exit 0

scratch="$(mktemp -d)"
server=""
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

python3 -m venv "$scratch/venv"
"$scratch/venv/bin/pip" install -q huggingface_hub
"$scratch/venv/bin/hf" download HuggingFaceTB/SmolLM2-135M-Instruct --local-dir "$scratch/weights" \
  config.json generation_config.json model.safetensors tokenizer.json tokenizer_config.json special_tokens_map.json

# The model's own template has no tools, and Ollama refuses tools unless the template mentions them.
# One thread, since on a busy runner more of them only spin.
cat > "$scratch/Modelfile" <<'MODELFILE'
FROM ./weights
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}{{ if and (eq .Role "system") $.Tools }}
{{ range $.Tools }}{{ .Function.Name }} {{ end }}{{ end }}
{{- range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
MODELFILE

port="$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')"
export OLLAMA_HOST="127.0.0.1:$port"
HOME="$scratch" "$ollama" serve > "$scratch/serve.log" 2>&1 &
server=$!
for _ in $(seq 150); do "$ollama" list > /dev/null 2>&1 && break; sleep 0.2; done
"$ollama" create smol -f "$scratch/Modelfile" 2> "$scratch/create.log" || { cat "$scratch"/*.log >&2; exit 1; }
touch "$OLLAMA_MODELS/ready"
