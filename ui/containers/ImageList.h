#pragma once

#include "ui/containers/ImageDetails.h"
#include "ui/launch/LaunchButton.h"

#include <QStackedWidget>

namespace rockyard {

/// The images of all hosts, beside what the chosen one is made of.
class ImageList : public QStackedWidget {
    Q_OBJECT
public:
    /// `notice` gets what there is to say, and must outlive the list.
    ImageList(Services& services, HostBoard& board, Launcher& launcher, Banner& notice);

    Task read(const QStringList& hosts);
    void setFilter(const QString& text, bool onlyOurs);
    /// Selects it once it is listed.
    void reveal(const QString& host, const QString& image);
    QString selectedHost() const { return m_selected.host; }

Q_SIGNALS:
    void recipeRequested(const QString& host, const QString& image);
    void pullRequested();
    void copyRequested(const QString& host, const QString& image);
    void diffRequested(const rockyard::ListedImage& image, const std::vector<rockyard::ListedImage>& all);
    void pushRequested(const QString& host, const QString& image);

private:
    QWidget* makeTableArea();
    /// Hosts answer one by one, and the table is made anew once for all that came together.
    void showRowsSoon();
    void showRows();
    void showSelected();
    void askToDelete();

    Services& m_services;
    HostBoard& m_board;
    Banner& m_notice;
    std::map<QString, std::vector<ListedImage>> m_images;
    ListedImage m_selected;
    QString m_toReveal;
    QTimer m_redraw;
    QString m_filter;
    bool m_onlyOurs = false;
    RowTable* m_table = new RowTable("imageTable", tr("Images"),
                                     {tr("Image"), tr("Host"), tr("Built by"), tr("Size"), tr("Created"), tr("Id")});
    QWidget* m_actions = new QWidget;
    LaunchButton* m_launch;
    ImageDetails* m_details;
};

} // namespace rockyard
