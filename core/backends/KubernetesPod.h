#pragma once

#include "core/model/ContainerSpec.h"

namespace rockyard {

/// Lower-case letters, digits and dashes, as Kubernetes wants them.
QString plainName(const QString& text);
/// `image` is the name under which its nodes can pull it.
QString renderPod(const HostFacts& host, const ContainerSpec& spec, const QString& name, const QString& image);

} // namespace rockyard
