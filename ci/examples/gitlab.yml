# Add to .gitlab-ci.yml. It expects a sassdiff.yaml, a recorded baseline, and a variable SASSDIFF_GIT
# with the URL of sassdiff's git repository.
kernels:
  # Any image with nvcc and nvdisasm will do. No GPU is needed.
  image: nvidia/cuda:12.8.1-devel-ubuntu24.04
  script:
    - apt-get update && apt-get install --yes cmake git rustup
    - rustup default stable
    - cargo install --locked --root /usr/local --git "$SASSDIFF_GIT" sassdiff
    - cmake -B build && cmake --build build
    - sassdiff check --report junit=sassdiff.xml --report html=sassdiff.html
  artifacts:
    when: always
    expose_as: sassdiff
    paths: [sassdiff.html]
    reports:
      junit: sassdiff.xml
