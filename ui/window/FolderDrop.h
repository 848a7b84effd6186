#pragma once

#include <QWidget>

#include <functional>

namespace rockyard {

/// Hands on the path of a folder that is dropped on `window`.
class FolderDrop : public QObject {
public:
    FolderDrop(QWidget* window, std::function<void(const QString&)> take);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::function<void(const QString&)> m_take;
};

} // namespace rockyard
