#pragma once

#include "ui/widgets/ColouredText.h"

namespace rockyard {

/// A Dockerfile or a recipe, with its keywords and comments coloured.
class CodeView : public ColouredText {
    Q_OBJECT
public:
    CodeView(const QString& objectName, const QString& accessibleName);
    /// Keeps the scroll position, so that a change can be watched.
    void showText(const QString& text);

    /// As one step that can be undone.
    void replaceText(const QString& text);
};

} // namespace rockyard
