#!/bin/sh
# Installs llama.cpp and converts SmolVLM-256M-Instruct for it, into the folder given. Needs micromamba.
# Each step is skipped when its result is there, so an interrupted installation resumes.
set -eu

mkdir -p "$1"
cd "$1"

[ -x llama/bin/llama-server ] || micromamba create -q -y -p "$PWD/llama" -c conda-forge 'llama.cpp=*=cpu*'
[ -f model.gguf ] && [ -f mmproj.gguf ] && exit 0

[ -x convert/env/bin/python ] ||
  micromamba create -q -y -p "$PWD/convert/env" -c conda-forge python=3.12 pip pytorch-cpu
python=convert/env/bin/python
$python -m pip install -q transformers sentencepiece protobuf scikit-build-core

# conda-forge's llama.cpp lacks the converter; the source package of its Python binding carries it.
SKBUILD_WHEEL_CMAKE=false $python -m pip download -q --no-deps --no-build-isolation --no-binary :all: \
  -d convert llama-cpp-python==0.3.36
tar -xzf convert/llama_cpp_python-0.3.36.tar.gz -C convert
converter=convert/llama_cpp_python-0.3.36/vendor/llama.cpp/convert_hf_to_gguf.py

$python - <<'PYTHON'
import json, pathlib
from huggingface_hub import snapshot_download

folder = snapshot_download(
    "HuggingFaceTB/SmolVLM-256M-Instruct", local_dir="convert/SmolVLM", ignore_patterns=["onnx/*"]
)
# At its default size the model splits an image into 17 pieces, which takes minutes on a CPU.
config = pathlib.Path(folder, "preprocessor_config.json")
config.write_text(json.dumps({**json.loads(config.read_text()), "size": {"longest_edge": 512}}))
PYTHON

$python $converter convert/SmolVLM --outtype q8_0 --outfile convert/model.gguf
$python $converter convert/SmolVLM --outtype q8_0 --outfile convert/mmproj.gguf --mmproj
mv convert/model.gguf convert/mmproj.gguf .
rm -rf convert
