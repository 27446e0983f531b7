#pragma once

#include "ui/charts/instrument/readings.h"

#include <QByteArray>
#include <QImage>

#include <iosfwd>

namespace polhode::ui {

class Chart;

enum class ChartExport { Csv, CsvOfRange, Png, Svg, Pdf };

/// Every sample in the range, in SI units, as `polhode-cli run` writes them. Each kept run and
/// measurement follow to the right, each with a time column of its own.
void writeChartCsv(std::ostream& out, const Chart& chart, const ChartRange& range = {});

/// As zoomed, on white and 16 by 10 cm, whatever the window's theme and size.
QImage reportImage(const Chart& chart);
QByteArray reportSvg(const Chart& chart);
QByteArray reportPdf(const Chart& chart);

void exportChart(std::ostream& out, const Chart& chart, ChartExport format);

} // namespace polhode::ui
