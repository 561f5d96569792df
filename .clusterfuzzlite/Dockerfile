FROM gcr.io/oss-fuzz-base/base-builder-rust
COPY . $SRC/gridfuzz
WORKDIR $SRC/gridfuzz
COPY .clusterfuzzlite/build.sh $SRC/
