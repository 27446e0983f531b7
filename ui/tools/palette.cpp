#include "ui/tools/palette.h"

#include <algorithm>

namespace polhode::ui {

PaletteGroup::PaletteGroup(const QString& name, const QString& title, const QList<QAction*>& tools,
                           QWidget* parent)
    : QMenu(title, parent) {
    addActions(tools);
    setToolTipsVisible(true);
    setIcon(tools.front()->icon());
    menuAction()->setObjectName(name);
    menuAction()->setCheckable(true);
    // The menu took the pointer from its button, which would otherwise go on looking pointed at.
    connect(this, &QMenu::aboutToHide, this, [this] {
        for (QObject* user : menuAction()->associatedObjects()) {
            if (auto* button = qobject_cast<QWidget*>(user)) {
                button->setAttribute(Qt::WA_UnderMouse, false);
            }
        }
    });
    QStringList names;
    for (QAction* tool : tools) {
        names.append(tool->text());
        connect(tool, &QAction::toggled, this, [this, tool](bool checked) {
            if (checked) {
                setIcon(tool->icon());
            }
            menuAction()->setChecked(std::ranges::any_of(actions(), &QAction::isChecked));
        });
    }
    menuAction()->setToolTip(title + '\n' + names.join(", "));
}

} // namespace polhode::ui
