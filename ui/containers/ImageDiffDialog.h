#pragma once

#include "core/images/Images.h"
#include "core/images/InstalledPackages.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/RowTable.h"

#include <QDialog>

namespace rockyard {

/// What differs between an image and any other, of any host.
class ImageDiffDialog : public QDialog {
    Q_OBJECT
public:
    ImageDiffDialog(Services& services, ListedImage image, std::vector<ListedImage> others, QWidget* parent);

private:
    void compare();
    void showDifferences();
    std::vector<ImageDifference> shownDifferences() const;

    Services& m_services;
    const ListedImage m_image;
    std::vector<ListedImage> m_others;
    std::vector<ImageDifference> m_differences;
    Task m_reading;
    QComboBox* m_choice = makeComboBox("otherImage", tr("The other image"));
    QLineEdit* m_search = makeLineEdit("differenceSearch", tr("Package or variable"), tr("Search the differences"));
    QPushButton* m_copy = makeButton("copyDifferences", tr("Copy as text"), "copy");
    Banner* m_notice = new Banner("diffNotice");
    RowTable* m_table = new RowTable("imageDifferences", tr("Differences"),
                                     {tr("Name"), tr("Kind"), tr("In the other"), tr("In this image"), tr("Change")});
};

} // namespace rockyard
