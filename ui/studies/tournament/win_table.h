#pragma once

#include "physics/analysis/tournament.h"

#include <QTableWidget>

namespace polhode::ui {

/// Each top's wins, rate, interval, finishes and points, and then the draws. It is as tall as its
/// rows, up to a few.
class WinTable : public QTableWidget {
    Q_OBJECT

public:
    explicit WinTable(QWidget* parent = nullptr);

    void display(const Scene& scene, const TournamentSummary& summary);

private:
    void fillRow(int row, const QStringList& cells);
};

} // namespace polhode::ui
