#include "ui/window/ImportDrops.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QTimer>
#include <QUrl>

namespace rockyard {
namespace {

std::optional<ImportRequest> importInDrop(const QMimeData& data)
{
    static const QRegularExpression runLine(R"(\b(docker|podman) +(container +)?run\b)");
    if (const QList<QUrl> urls = data.urls(); !urls.isEmpty()) {
        const QString path = urls.front().toLocalFile();
        return urls.size() == 1 && QFileInfo(path).isFile() ? std::optional(ImportRequest{path}) : std::nullopt;
    }
    return data.text().contains(runLine) ? std::optional(ImportRequest{{}, data.text()}) : std::nullopt;
}

class ImportDropFilter : public QObject {
public:
    ImportDropFilter(QWidget* window, std::function<void(const ImportRequest&)> dropped)
        : QObject(window), m_dropped(std::move(dropped))
    {
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        auto* drop = dynamic_cast<QDropEvent*>(event);
        const std::optional<ImportRequest> request = drop ? importInDrop(*drop->mimeData()) : std::nullopt;
        if (!request) {
            return false;
        }
        // After a move, a file manager would delete the file.
        drop->setDropAction(Qt::CopyAction);
        drop->accept();
        if (event->type() == QEvent::Drop) {
            QTimer::singleShot(0, this, [this, wanted = *request] { m_dropped(wanted); });
        }
        return true;
    }

private:
    std::function<void(const ImportRequest&)> m_dropped;
};

} // namespace

void takeImportDrops(QWidget* window, const std::function<void(const ImportRequest&)>& dropped)
{
    window->setAcceptDrops(true);
    window->installEventFilter(new ImportDropFilter(window, dropped));
}

} // namespace rockyard
