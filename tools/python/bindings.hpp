#pragma once

#include <string>
#include <string_view>

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "tools/api/arguments.hpp"

// The module `tavli._core`. The package's Python gives it its keywords and its types.

namespace tavli::python {

namespace py = pybind11;

void bind_engine(py::module_& module);
void bind_game(py::module_& module);
void bind_files(py::module_& module);

/// The rule options of a JSON object that has nothing else.
inline Rules rules_in(std::string_view json) {
  api::Arguments arguments(json);
  const Rules rules = api::read_rules(arguments);
  arguments.finish();
  return rules;
}

}  // namespace tavli::python
