#pragma once

#include "ui/widgets/Theme.h"

#include <QIcon>
#include <QWidget>

namespace rockyard {

/// An icon of resources/icons, tinted when painted so that it follows the theme.
QIcon themedIcon(const QString& name, Tone tone = Tone::Plain);
/// The icon that stands for a state.
QIcon toneIcon(Tone tone);
QIcon applicationIcon();

/// Unlike a label's pixmap, it follows the theme and the screen's scale.
class IconView : public QWidget {
public:
    explicit IconView(int side, QIcon icon = {});
    void setIcon(QIcon icon);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
};

} // namespace rockyard
