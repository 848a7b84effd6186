#pragma once

#include "ui/widgets/Banner.h"

namespace rockyard {

/// Shows the banner above the page's lower right corner, where its coming and going moves nothing.
void floatOver(QWidget* page, Banner* banner);

} // namespace rockyard
