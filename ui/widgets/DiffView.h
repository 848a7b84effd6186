#pragma once

#include "ui/widgets/ColouredText.h"

namespace rockyard {

/// Read-only text, in which the lines of a diff are coloured.
class DiffView : public ColouredText {
    Q_OBJECT
public:
    DiffView(const QString& objectName, const QString& accessibleName);

    /// Stands in a page like a label: without a frame, and as tall as its text.
    void blendIn();

Q_SIGNALS:
    void heightChanged();
};

} // namespace rockyard
