#include "ui/shell/appearance/units_menu.h"

#include "ui/document/display_units.h"
#include "ui/kit/shown_text.h"

#include <QActionGroup>
#include <QSettings>

namespace polhode::ui {

UnitsMenu::UnitsMenu(DisplayUnits& units, QSettings* settings, QWidget* parent)
    : QMenu(tr("&Units"), parent) {
    for (const UnitChoice& choice : DisplayUnits::choices()) {
        const Dimension dimension = choice.dimension;
        const QString key = QString("units/") + choice.key;
        if (settings != nullptr) {
            units.choose(dimension, settings->value(key).toString().toStdString());
            connect(&units, &DisplayUnits::changed, this, [&units, settings, key, dimension] {
                settings->setValue(key, QString::fromStdString(units.unitFor(dimension).symbol));
            });
        }
        QMenu* menu = addMenu(choice.title);
        auto* group = new QActionGroup(menu);
        for (const std::string_view symbol : choice.symbols) {
            QAction* action =
                menu->addAction(unitText(parseUnit(symbol, dimension)), this,
                                [&units, dimension, symbol] { units.choose(dimension, symbol); });
            action->setCheckable(true);
            action->setChecked(units.unitFor(dimension).symbol == symbol);
            group->addAction(action);
        }
    }
}

} // namespace polhode::ui
