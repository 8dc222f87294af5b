// The image functions, as operators.
#pragma once

#include "operators.h"

namespace tensorwarp::bindings {

Result<Plan> image_to_tensor(Specs inputs, OptionReader& reader);
Result<Plan> resize_image(Specs inputs, OptionReader& reader);
Result<Plan> mask_to_image(Specs inputs, OptionReader& reader);
Result<Plan> mask_to_alpha(Specs inputs, OptionReader& reader);

}  // namespace tensorwarp::bindings
