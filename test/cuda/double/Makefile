# Builds a stand-in for NVIDIA's driver and for NVRTC, which runs CUDA kernels on the processor:
#
#     make OUT=DIR && LD_LIBRARY_PATH=DIR PROGRAM
#
# DIR/pzsdk stands in for PEZY's SDK in the same way, for PZSDK_PATH.
#
# README.md says what it models. CXX must be GCC, and also compiles the kernels.
OUT ?= out
CXX = g++
FLAGS = -std=c++17 -O2 -Wall -Wextra -Werror -fPIC -fno-omit-frame-pointer -fvisibility=hidden -pthread
LINK = $(CXX) $(FLAGS) -shared -Wl,-z,defs,-z,nodelete,-Bsymbolic,-soname,$(@F) -o $@

SHARED = accesses context fibers memory modules streams
HEADERS = $(wildcard *.h pzcl/*.h)
KERNEL_HEADERS = $(addprefix $(OUT)/,$(wildcard kernel*.h))

# GCC can poison uninitialised variables from version 12 on.
POISON = $(shell $(CXX) -ftrivial-auto-var-init=pattern -E -xc++ /dev/null >/dev/null 2>&1 && echo 1 || echo 0)

COMPILES = -DKERNEL_COMPILER='"$(shell command -v $(CXX))"' -DPOISONS_VARIABLES=$(POISON)
SDK = $(OUT)/pzsdk

all: $(OUT)/libcuda.so.1 $(OUT)/libnvrtc.so.13 $(KERNEL_HEADERS) $(SDK)/lib/libpzcl.so $(SDK)/bin/pzcc $(SDK)/inc/pzc_builtin.h

$(OUT)/libcuda.so.1: $(SHARED:%=$(OUT)/%.o) $(OUT)/copies.o $(OUT)/threads.o
	$(LINK) $^ -ldl -Wl,--no-as-needed -lm

$(OUT)/libnvrtc.so.13: nvrtc.cc $(HEADERS) | $(SDK)
	$(LINK) $(COMPILES) $< -ldl

$(SDK)/lib/libpzcl.so: $(SHARED:%=$(OUT)/%.o) $(addprefix $(OUT)/pzcl/,api.o caches.o compiler.o elements.o) | $(SDK)
	$(LINK) $^ -ldl -Wl,--no-as-needed -lm

$(SDK)/bin/pzcc: $(OUT)/pzcl/pzcc.o $(OUT)/pzcl/compiler.o
	$(CXX) -o $@ $^

$(SDK)/inc/pzc_builtin.h: pzcl/pzc_builtin.h $(wildcard kernel_*.h) | $(SDK)
	cp $^ $(@D)

$(OUT)/pzcl/api.o $(OUT)/pzcl/compiler.o $(OUT)/pzcl/pzcc.o: FLAGS += -O0 $(COMPILES)

$(OUT)/%.o: %.cc $(HEADERS) | $(SDK)
	$(CXX) $(FLAGS) -c -o $@ $<

$(OUT)/%.h: %.h | $(SDK)
	cp $< $@

$(SDK):
	mkdir -p $(OUT)/pzcl $(SDK)/bin $(SDK)/inc $(SDK)/lib

.PHONY: all
