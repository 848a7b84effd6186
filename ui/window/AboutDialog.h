#pragma once

#include "core/base/Files.h"

#include <QDialog>

namespace rockyard {

class AboutDialog : public QDialog {
    Q_OBJECT
public:
    AboutDialog(const Folders& folders, QWidget* parent);
};

} // namespace rockyard
