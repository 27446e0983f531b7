#include "ui/shell/shortcut_sheet.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>

#include <algorithm>
#include <array>
#include <utility>

namespace polhode::ui {
namespace {

struct ShortcutGroup {
    QString title;
    QList<std::pair<QString, QString>> rows; ///< keys, and what they do
};

QString withoutMnemonic(QString text) {
    return text.remove('&').remove(QChar(u'…'));
}

void gatherShortcuts(const QMenu& menu, ShortcutGroup& group) {
    for (const QAction* action : menu.actions()) {
        if (const QMenu* inner = action->menu()) {
            gatherShortcuts(*inner, group);
        } else if (!action->shortcut().isEmpty()) {
            group.rows.emplace_back(action->shortcut().toString(QKeySequence::NativeText),
                                    withoutMnemonic(action->text()));
        }
    }
}

QList<ShortcutGroup> shortcutGroups(const QMenuBar& menus) {
    QList<ShortcutGroup> groups;
    for (const QAction* heading : menus.actions()) {
        groups.push_back({withoutMnemonic(heading->text())});
        gatherShortcuts(*heading->menu(), groups.back());
    }
    groups.removeIf([](const ShortcutGroup& group) { return group.rows.empty(); });
    const auto tr = [](const char* text) { return ShortcutSheet::tr(text); };
    groups.push_back({tr("Mouse"),
                      {{tr("Right-drag"), tr("Orbit")},
                       {tr("Middle-drag"), tr("Pan")},
                       {tr("Wheel"), tr("Zoom")},
                       {tr("Middle click"), tr("Freeze or release")},
                       {tr("Shift+click"), tr("Select more")},
                       {tr("Ctrl+drag"), tr("Snap")},
                       {tr("Esc"), tr("Cancel a drag")}}});
    return groups;
}

void addShortcutGroup(QGridLayout& grid, const ShortcutGroup& group) {
    auto* heading = new QLabel("<b>" + group.title.toHtmlEscaped() + "</b>");
    heading->setContentsMargins(0, 8, 0, 2);
    grid.addWidget(heading, grid.rowCount(), 0, 1, 2);
    for (const auto& [keys, meaning] : group.rows) {
        const int row = grid.rowCount();
        for (const int column : {0, 1}) {
            auto* label = new QLabel(column == 0 ? keys : meaning);
            label->setTextFormat(Qt::PlainText);
            label->setForegroundRole(column == 0 ? QPalette::Link : QPalette::WindowText);
            grid.addWidget(label, row, column);
        }
    }
}

} // namespace

ShortcutSheet::ShortcutSheet(const QMenuBar& menus, QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Shortcuts"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* page = new QVBoxLayout(this);
    page->setContentsMargins(18, 8, 18, 12);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(32);
    page->addLayout(columns);
    std::array<QGridLayout*, 3> grids{};
    for (QGridLayout*& grid : grids) {
        grid = new QGridLayout;
        columns->addLayout(grid);
        grid->setHorizontalSpacing(12);
        grid->setVerticalSpacing(3);
        grid->setAlignment(Qt::AlignTop);
    }
    for (const ShortcutGroup& group : shortcutGroups(menus)) {
        addShortcutGroup(**std::ranges::min_element(grids, {}, &QGridLayout::rowCount), group);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    page->addWidget(buttons);
}

} // namespace polhode::ui
