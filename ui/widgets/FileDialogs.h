#pragma once

#include <QFileDialog>

#include <functional>

namespace rockyard {

/// Returns at once, and calls back only if the user chooses one.
void chooseFile(QWidget* parent, const QString& title, QFileDialog::AcceptMode mode, const QString& startAt,
                const std::function<void(const QString&)>& chosen);
void chooseFolder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen);

} // namespace rockyard
