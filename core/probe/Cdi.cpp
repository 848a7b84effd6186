#include "core/probe/Cdi.h"

namespace rockyard {

NvidiaCdi readNvidiaCdi(const Sections& probe)
{
    NvidiaCdi cdi;
    // In the order of their folders, of which the later wins.
    for (const QString& path : probe.namesAfter("cdi ")) {
        cdi.path = path;
        cdi.missingFile.clear();
        for (const QString& line : probe.lines("cdi " + path)) {
            if (line.startsWith("missing ")) {
                cdi.missingFile = line.section(' ', 1);
            } else {
                cdi.names << line.section(':', 1).remove('"').trimmed();
            }
        }
    }
    cdi.names.removeDuplicates();
    return cdi;
}

} // namespace rockyard
