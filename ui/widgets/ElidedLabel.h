#pragma once

#include <QLabel>

namespace rockyard {

/// One muted line that takes the width it is given, and has its whole text as a tool tip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace rockyard
