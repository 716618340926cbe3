// Package ptx has the real NVRTC compile Gangway's CUDA, which needs no GPU, and reads the result.
package ptx
