#!/usr/bin/env bash
# Installs from a git URL and from the package archive, and has each binary do its job outside the checkout.
# The second stays in target/installed.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=$checkout/target

# The working tree, and not its last commit, is what is being tested.
cargo package --quiet --locked --allow-dirty --no-verify
tar --extract --gzip --file "$(find target/package -maxdepth 1 -name 'sassdiff-*.crate' | sort | tail -1)" --directory "$scratch"
mkdir "$scratch/repository"
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents --target-directory "$scratch/repository"
git -C "$scratch/repository" init --quiet
git -C "$scratch/repository" add .
git -C "$scratch/repository" -c user.name=ci -c user.email=ci@example.org commit --quiet --message 'Install me'

cp testcases/12.8/saxpy.sm_120.sass "$scratch/old.sass"
cp testcases/13.0/saxpy.sm_120.sass "$scratch/new.sass"
cd "$scratch"
for source in "--git=file://$scratch/repository" "--path=$(echo "$scratch"/sassdiff-*)"; do
    cargo install --quiet --locked --force --root "$checkout/target/installed" "$source" sassdiff
    "$checkout/target/installed/bin/sassdiff" old.sass new.sass --fail-on changed --report html=page.html >report
    grep --quiet '1 retimed' report
    grep --quiet 'DecompressionStream' page.html
done
