#include "tools/python/bindings.hpp"

PYBIND11_MODULE(_core, module) {  // NOLINT
  using namespace tavli;
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 wants this signature.
  pybind11::register_local_exception_translator([](std::exception_ptr failure) {
    try {
      if (failure) std::rethrow_exception(failure);
    } catch (const InputError& error) {
      PyErr_SetString(PyExc_ValueError, printable(error.what()).c_str());
    }
  });
  module.attr("version") = TAVLI_VERSION;
  python::bind_engine(module);
  python::bind_game(module);
  python::bind_files(module);
}
