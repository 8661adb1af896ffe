# Copy to .github/workflows/kernels.yml. It expects a sassdiff.yaml and a recorded baseline.
name: kernels
on: [push, pull_request]

permissions:
  contents: read

env:
  # Where to install sassdiff from: the URL of its git repository.
  SASSDIFF_GIT: ${{ vars.SASSDIFF_GIT }}

jobs:
  check:
    runs-on: ubuntu-latest
    # Any image with nvcc and nvdisasm will do. No GPU is needed.
    container: nvidia/cuda:12.8.1-devel-ubuntu24.04
    steps:
      - run: apt-get update && apt-get install --yes cmake curl git
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo install --locked --git "$SASSDIFF_GIT" sassdiff
      - run: cmake -B build && cmake --build build
      - run: sassdiff check --report markdown="$GITHUB_STEP_SUMMARY" --report html=sassdiff.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: sassdiff
          path: sassdiff.html
