#include "ui/window/Sidebar.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Icons.h"

namespace rockyard {

QFrame* makeSidebar(QListWidget* pages)
{
    auto* sidebar = new QFrame;
    sidebar->setObjectName("sidebar");
    sidebar->setFixedWidth(sidebar->fontMetrics().averageCharWidth() * 14 + 76);
    pages->setIconSize({20, 20});
    QHBoxLayout* brand =
        makeRow({new IconView(26, themedIcon("rockyard")), makeLabel("Rockyard", TextStyle::Heading), nullptr});
    brand->setContentsMargins(6, 0, 0, 0);
    QVBoxLayout* layout = makeColumn(sidebar, {brand, pages}, QMargins(10, 16, 10, 10));
    layout->setSpacing(14);
    return sidebar;
}

} // namespace rockyard
