#pragma once

// The parts of LibTorch that we use, which compile much sooner than <torch/torch.h>.
// Under C++20, clang can read the others only after ivalue.h.

// clang-format off
#include <ATen/core/ivalue.h>
#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/eye.h>
#include <ATen/ops/huber_loss.h>
#include <ATen/ops/linalg_eigh.h>
#include <ATen/ops/mm.h>
#include <ATen/ops/zeros.h>
#include <torch/csrc/autograd/custom_function.h>
// clang-format on
