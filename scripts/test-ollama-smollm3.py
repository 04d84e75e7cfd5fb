"""Writes a SmolLM3 folder as a 16-bit GGUF, for test-ollama.sh.

Ollama 0.24 runs this architecture but cannot convert it, and llama.cpp's own
converter needs PyTorch and is not in its conda package.

usage: test-ollama-smollm3.py FOLDER OUT.gguf
"""

import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np


def read_tensors(folder: Path) -> Iterator[tuple[str, np.ndarray]]:
    """Yields each bfloat16 tensor as float32, of which it is the upper half."""
    for path in sorted(folder.glob("model*.safetensors")):
        data = np.memmap(path, dtype=np.uint8, mode="r")
        (size,) = struct.unpack("<Q", data[:8])
        header = json.loads(bytes(data[8 : 8 + size]))
        header.pop("__metadata__", None)
        for name, entry in header.items():
            if entry["dtype"] != "BF16":
                sys.exit(f"{name} is {entry['dtype']}, and only BF16 can be read.")
            start, end = (8 + size + offset for offset in entry["data_offsets"])
            halves = np.asarray(data[start:end]).view(np.uint16)
            yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def interleave(weights: np.ndarray, heads: int) -> np.ndarray:
    """GGUF rotates neighbouring rows of a head; Transformers rotates its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_settings(out: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(float(config["rope_theta"]))


def add_tokenizer(out: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    tokens = {id: (text, gguf.TokenType.NORMAL) for text, id in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = (added["content"], kind)
    texts, kinds = zip(*(tokens[id] for id in range(len(tokens))))
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("llama-bpe")
    out.add_token_list(list(texts))
    out.add_token_types(list(kinds))
    special = gguf.SpecialVocab(folder, load_merges=True)
    special.add_special_token["bos"] = False
    special.chat_template = None
    special.add_to_gguf(out)


def add_tensors(out: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in read_tensors(folder):
        if "q_proj" in name:
            weights = interleave(weights, config["num_attention_heads"])
        elif "k_proj" in name:
            weights = interleave(weights, config["num_key_value_heads"])
        out.add_tensor(names.get_name(name, try_suffixes=(".weight",)), weights.astype(np.float32 if weights.ndim == 1 else np.float16))


def main(folder: Path, target: str) -> None:
    config = json.loads((folder / "config.json").read_bytes())
    out = gguf.GGUFWriter(target, "smollm3", use_temp_file=True)
    out.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    add_settings(out, config)
    add_tokenizer(out, folder)
    add_tensors(out, folder, config)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2])
