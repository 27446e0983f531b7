#pragma once

#include <QWidget>

#include <vector>

class QHBoxLayout;
class QToolButton;

namespace polhode::ui {

/// The cross at the end of a form's row.
QToolButton* makeRemoveButton(const QString& tip);

/// A bold heading, with a button at the other end.
QHBoxLayout* makeHeadingRow(const QString& heading, QWidget* button);

/// Removes rows of a form, each with its widget `line`.
template <class Row, class Test>
void removeFormRows(std::vector<Row>& rows, Test unwanted) {
    std::erase_if(rows, [&](const Row& row) {
        if (!unwanted(row)) {
            return false;
        }
        row.line->hide();
        row.line->deleteLater(); // its own button may be the caller
        return true;
    });
}

} // namespace polhode::ui
