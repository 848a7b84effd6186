#pragma once

#include "core/base/Task.h"
#include "core/images/Images.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/RowTable.h"

#include <QPlainTextEdit>
#include <QTabWidget>

namespace rockyard {

/// What one image is made of.
class ImageDetails : public QWidget {
    Q_OBJECT
public:
    explicit ImageDetails(Services& services);
    /// Reads it, unless it is the one that is shown.
    void showImage(const ListedImage& image);

private:
    void showContents(const ImageContents& contents);

    Services& m_services;
    QString m_shown;
    Task m_reading;
    std::vector<ImageLayer> m_layerList;
    Banner* m_problem = new Banner("imageProblem");
    QTabWidget* m_tabs = named("imageTabs", new QTabWidget);
    RowTable* m_layers = new RowTable("imageLayers", tr("Layers"), {tr("Layer"), tr("Size"), tr("Made by")});
    RowTable* m_environment = new RowTable("imageEnvironment", tr("Environment"), {tr("Variable"), tr("Value")});
    RowTable* m_pins = new RowTable("imagePins", tr("Versions"), {tr("Name"), tr("Version"), tr("Found in")});
    QPlainTextEdit* m_lock = named("imageLock", new QPlainTextEdit);
};

} // namespace rockyard
