#!/usr/bin/env bash
# The starter llama-cpp-serving: ggml from its real source for gfx942, and Debian's llama-server on top of it.
# shellcheck source=tests/catalog/real-base.sh
. "$(dirname "$0")/real-base.sh"

# Optimising the kernels would only add minutes.
options="flashAttention: false, everyProcessor: false, webUi: false, flags: '-DCMAKE_HIP_FLAGS_RELEASE=-O1'"
starter llama-cpp-serving "s|^  llama-cpp:.*|  llama-cpp: {source: '$server/llama.cpp.tar.gz', options: {$options}}|"
printf '%s\n' 'targets: [gfx942]' 'apt: [python3-gguf]' >>recipe.yaml
build
expect_installed llama-cpp '[0-9]*.[0-9]*'
expect_code_objects /usr/local/lib/ggml/libggml-hip.so gfx942
expect_in_image 'llama-bench --list-devices' '*loaded ROCm backend from /usr/local/lib/ggml/libggml-hip.so*'
expect_in_image '/usr/local/lib/ggml/check ROCm0 || echo refused' '*GGML_ASSERT(device) failed*refused*'

inside() {
    cli shell serving --host "$host" -- "$@"
}

# serve [OPTION]...: starts the server as the starter says, and asks it through the tunnel to go on from "abc".
serve() {
    inside sh -c "HF_ENDPOINT=http://127.0.0.1:9000 setsid -f llama-server -hf lab/next $* >/tmp/server.log 2>&1" </dev/null
    /opt/build/bin/rockyard-cli container forward serving --host "$host" >log 2>&1 &
    local tunnel=$! deadline=$((SECONDS + 120)) answer=''
    until answer=$(busybox wget -q -O - --post-data '{"prompt": "abc", "n_predict": 4, "temperature": 0}' \
        http://127.0.0.1:8080/completion 2>>log); do
        ((SECONDS < deadline)) || break
        sleep 1
    done
    kill "$tunnel"
    inside cat /tmp/server.log >>log </dev/null
    expect "the completion" "$(jq -r .content <<<"$answer")" defg
}

image=$(jq -r .image report.json)
cli launch "$image" --host "$host" --name serving --detach >log 2>&1 || fail "the launch failed"
# A model whose layer does nothing, and whose output weights turn each byte into the next. It is laid out as
# Hugging Face's API would give it.
inside python3 - <<'PY'
import json
from pathlib import Path

import gguf
import numpy as np

commit = "1" * 40
api = Path("/tmp/hub/api/models/lab/next")
file = Path("/tmp/hub/lab/next/resolve", commit, "next.gguf")
file.parent.mkdir(parents=True)
(api / "tree").mkdir(parents=True)
(api / "refs").write_text(json.dumps({"branches": [{"name": "main", "targetCommit": commit}]}))
(api / "tree" / commit).write_text(json.dumps([{"type": "file", "path": file.name, "oid": "2" * 40}]))

words = ["<unk>", "<s>", "</s>"] + [f"<0x{byte:02X}>" for byte in range(256)]
width = 320
model = gguf.GGUFWriter(file, "llama")
model.add_context_length(256)
model.add_embedding_length(width)
model.add_feed_forward_length(width)
model.add_block_count(1)
model.add_head_count(5)
model.add_layer_norm_rms_eps(1e-5)
model.add_tokenizer_model("llama")
model.add_token_list(words)
model.add_token_types([gguf.TokenType.CONTROL] * 3 + [gguf.TokenType.BYTE] * 256)
model.add_tensor("token_embd.weight", np.eye(len(words), width, dtype=np.float32))
model.add_tensor("output.weight", np.eye(len(words), width, -1, dtype=np.float32))
for name in "output_norm", "blk.0.attn_norm", "blk.0.ffn_norm":
    model.add_tensor(name + ".weight", np.ones(width, np.float32))
for name in "attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down":
    model.add_tensor(f"blk.0.{name}.weight", np.zeros((width, width), np.float32))
model.write_header_to_file()
model.write_kv_data_to_file()
model.write_tensors_to_file()
PY
inside sh -c 'setsid -f python3 -m http.server -b 127.0.0.1 -d /tmp/hub 9000 >/dev/null 2>&1
    timeout 60 bash -c "until : </dev/tcp/127.0.0.1/9000; do sleep 0.2; done" 2>/dev/null' </dev/null
serve

echo "== the model outlasts its container"
cli container remove serving --host "$host" --force >log 2>&1 || fail "the removal failed"
cli launch "$image" --host "$host" --name serving --detach >log 2>&1 || fail "the launch failed"
serve --offline
cli container remove serving --host "$host" --force --with-home >log 2>&1 || fail "the removal failed"
