#include "ui/window/FolderDrop.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>

namespace rockyard {

FolderDrop::FolderDrop(QWidget* window, std::function<void(const QString&)> take)
    : QObject(window), m_take(std::move(take))
{
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

bool FolderDrop::eventFilter(QObject* /*watched*/, QEvent* event)
{
    auto* drop = dynamic_cast<QDropEvent*>(event);
    const QList<QUrl> urls = drop ? drop->mimeData()->urls() : QList<QUrl>();
    if (!drop || urls.size() != 1 || !QFileInfo(urls.front().toLocalFile()).isDir()) {
        return false;
    }
    // As a move, a file manager would delete the folder afterwards.
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (event->type() == QEvent::Drop) {
        m_take(urls.front().toLocalFile());
    }
    return true;
}

} // namespace rockyard
