#pragma once

class QMenu;

namespace polhode::ui {

class Chart;
class ChartPanel;

/// All that can be done with one chart as it stands now, for a right click and the Analyse menu.
void fillChartMenu(QMenu& menu, ChartPanel& panel, Chart& chart);

/// The energy ledger, and every channel.
void fillNewChartMenu(QMenu& menu, ChartPanel& panel);

} // namespace polhode::ui
