#include "ui/shell/appearance/theme_menu.h"

#include <QActionGroup>
#include <QApplication>
#include <QSettings>

namespace polhode::ui {
namespace {

struct ThemeColors {
    QColor window;
    QColor base;
    QColor button;
    QColor text;
    QColor faint;
    QColor link;
};

QPalette paletteOf(const ThemeColors& colors) {
    const QColor accent(42, 116, 190);
    QPalette palette(colors.text, colors.button, colors.button.lighter(130),
                     colors.button.darker(150), colors.button.darker(125), colors.text, Qt::white,
                     colors.base, colors.window);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, colors.link);
    palette.setColor(QPalette::PlaceholderText, colors.faint);
    palette.setColor(QPalette::ToolTipBase, colors.base);
    palette.setColor(QPalette::ToolTipText, colors.text);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.faint);
    }
    return palette;
}

QPalette lightPalette() {
    return paletteOf({{240, 241, 244},
                      Qt::white,
                      {240, 241, 244},
                      {24, 28, 34},
                      {134, 140, 150},
                      {20, 98, 168}});
}

QPalette darkPalette() {
    return paletteOf({{47, 51, 58},
                      {31, 34, 40},
                      {62, 67, 76},
                      {226, 229, 234},
                      {134, 140, 150},
                      {120, 185, 245}});
}

} // namespace

ThemeMenu::ThemeMenu(QSettings* settings, QWidget* parent) : QMenu(tr("&Theme"), parent) {
    auto* group = new QActionGroup(this);
    const QString saved = settings != nullptr ? settings->value("window/theme").toString() : "";
    const auto add = [&](const QString& name, const QString& text, const QPalette& colors) {
        QAction* action = addAction(text, this, [settings, name, colors] {
            QApplication::setPalette(colors);
            if (settings != nullptr) {
                settings->setValue("window/theme", name);
            }
        });
        action->setObjectName("theme-" + name);
        action->setCheckable(true);
        group->addAction(action);
        if (name == saved) {
            action->trigger();
        }
    };
    add("system", tr("&System"), QPalette());
    actions().constFirst()->setChecked(true);
    add("light", tr("&Light"), lightPalette());
    add("dark", tr("&Dark"), darkPalette());
}

} // namespace polhode::ui
