#include "bindings/countdown.hpp"
#include "bindings/python_integer.hpp"

namespace tilepeg::bindings {

nb::tuple answer_wide(const Question& question) { return answer_with<PythonInteger>(question); }

}  // namespace tilepeg::bindings
