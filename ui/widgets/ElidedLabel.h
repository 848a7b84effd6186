#pragma once

#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

namespace rockyard {

/// One line that takes the width it is given, and has its whole text as a tool tip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const QString& text, TextStyle style = TextStyle::Muted);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
};

/// A heading that takes the room which `actions` leave.
QWidget* makeHeader(QWidget* heading, std::initializer_list<QWidget*> actions);

} // namespace rockyard
