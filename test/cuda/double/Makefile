# Builds a stand-in for NVIDIA's driver and for NVRTC, which runs CUDA kernels on the processor:
#
#     make OUT=DIR && LD_LIBRARY_PATH=DIR PROGRAM
#
# README.md says what it models. CXX must be GCC, and also compiles the kernels.
OUT ?= out
CXX = g++
FLAGS = -std=c++17 -O2 -Wall -Wextra -Werror -fPIC -fno-omit-frame-pointer -fvisibility=hidden -pthread
LINK = $(CXX) $(FLAGS) -shared -Wl,-z,defs,-z,nodelete,-Bsymbolic,-soname,$(@F) -o $@

DRIVER = accesses context copies memory modules streams threads
HEADERS = $(wildcard *.h)
KERNEL_HEADERS = $(addprefix $(OUT)/,$(wildcard kernel*.h))

# GCC can poison uninitialised variables from version 12 on.
POISON = $(shell $(CXX) -ftrivial-auto-var-init=pattern -E -xc++ /dev/null >/dev/null 2>&1 && echo 1 || echo 0)

all: $(OUT)/libcuda.so.1 $(OUT)/libnvrtc.so.13 $(KERNEL_HEADERS)

$(OUT)/libcuda.so.1: $(DRIVER:%=$(OUT)/%.o)
	$(LINK) $^ -ldl -Wl,--no-as-needed -lm

$(OUT)/libnvrtc.so.13: nvrtc.cc $(HEADERS) | $(OUT)
	$(LINK) -DKERNEL_COMPILER='"$(shell command -v $(CXX))"' -DPOISONS_VARIABLES=$(POISON) $< -ldl

$(OUT)/%.o: %.cc $(HEADERS) | $(OUT)
	$(CXX) $(FLAGS) -c -o $@ $<

$(OUT)/%.h: %.h | $(OUT)
	cp $< $@

$(OUT):
	mkdir -p $@

.PHONY: all
