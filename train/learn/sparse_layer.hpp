#pragma once

#include <memory>
#include <utility>

#include "train/learn/libtorch.hpp"
#include "train/learn/sparse_rows.hpp"

namespace tavli::train {

/// A layer whose inputs are mostly zero, as an operation that LibTorch can differentiate.
/// The last row of `weights` is the bias.
class SparseLayer : public torch::autograd::Function<SparseLayer> {
 public:
  using Context = torch::autograd::AutogradContext;
  using Tensors = torch::autograd::variable_list;

  /// The sums of a first layer.
  static at::Tensor of_inputs(const at::Tensor& weights, SparseRows inputs) {
    return apply(weights, at::empty({0}), c10::make_intrusive<Inputs>(std::move(inputs)));
  }

  /// The sums of a later layer, from those of the one before and through ReLU.
  static at::Tensor of_sums(const at::Tensor& weights, const at::Tensor& sums) {
    return apply(weights, sums,
                 c10::make_intrusive<Inputs>(SparseRows::of_units(view<const float>(sums))));
  }

  // The rest is for LibTorch.

  struct Inputs : torch::CustomClassHolder {
    explicit Inputs(SparseRows sparse) : rows(std::move(sparse)) {}
    SparseRows rows;
  };

  static at::Tensor forward(Context* context, const at::Tensor& weights, const at::Tensor& source,
                            const c10::intrusive_ptr<Inputs>& inputs) {
    context->save_for_backward({weights});
    context->saved_data["inputs"] = at::IValue::make_capsule(inputs);
    context->saved_data["has_source"] = source.requires_grad();
    const auto rows = static_cast<std::int64_t>(inputs->rows.rows());
    at::Tensor sums = at::empty({rows, weights.size(1)});
    inputs->rows.multiply(view<const float>(weights), view<float>(sums));
    return sums;
  }

  static Tensors backward(Context* context, const Tensors& gradients) {
    const at::Tensor weights = context->get_saved_variables().front();
    const auto capsule = context->saved_data["inputs"].toCapsule();
    const SparseRows& inputs = static_cast<const Inputs&>(*capsule).rows;
    const at::Tensor of_sums = gradients.front().contiguous();

    const at::Tensor of_weights = at::empty(weights.sizes());
    inputs.transposed().multiply(view<const float>(of_sums), view<float>(of_weights));
    at::Tensor of_source;
    if (context->saved_data["has_source"].toBool()) {
      of_source = at::empty({of_sums.size(0), weights.size(0) - 1});
      inputs.mask_product(view<const float>(of_sums), view<const float>(weights),
                          view<float>(of_source));
    }
    return {of_weights, of_source, {}};
  }

 private:
  template <class Float>
  static DenseRows<Float> view(const at::Tensor& matrix) {
    return {matrix.data_ptr<float>(), static_cast<std::size_t>(matrix.size(0)),
            static_cast<std::size_t>(matrix.size(1))};
  }
};

}  // namespace tavli::train
