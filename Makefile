GO_BIN = $(or $(shell go env GOBIN),$(shell go env GOPATH)/bin)

.PHONY: test lint bench gpu-bundle install dist

test:
	.ci/install test
	go test -timeout 20m ./...

lint:
	.ci/install test lint
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet ./...
	'$(GO_BIN)/golangci-lint' run
	git ls-files -z '.ci/*' '*.sh' | xargs -0 shellcheck
	for cc in gcc $$(command -v clang-19 || echo clang); do \
	    for source in libgangway/core/runtime.c libgangway/probe/*.c bench/gpu/*.c; do \
	        $$cc -std=gnu11 -O2 -fPIC -fopenmp -pthread -Wall -Wextra -Werror -Ilibgangway/include \
	            -Wno-unknown-pragmas -c $$source -o /dev/null || exit 1; \
	    done; \
	    echo | $$cc -Wall -Wextra -Werror -include libgangway/include/gangway_cpu.h -fsyntax-only -x c - || exit 1; \
	    echo | $$cc -O2 -Wall -Wextra -Werror -include libgangway/include/gangway_cpu.h \
	        -include libgangway/include/gangway_simd128.h -fsyntax-only -x c - || exit 1; \
	    echo | $$cc -O2 -march=x86-64-v3 -DGW_VECTOR_MATH=35 -Wall -Wextra -Werror -include libgangway/include/gangway_cpu.h \
	        -include libgangway/include/gangway_simd512.h -fsyntax-only -x c - || test "$$(uname -m)" != x86_64 || exit 1; \
	done
	out=$$(mktemp -d) && trap 'rm -rf "$$out"' EXIT && $(MAKE) -s -j2 -C test/cuda/double OUT="$$out"

bench:
	go run ./bench

gpu-bundle:
	go run ./test/bundle gpu-bundle.tar.gz

install:
	go install ./cmd/...

# ARCHITECTURES=amd64 builds only that one.
dist:
	go run ./packaging dist $(ARCHITECTURES)
