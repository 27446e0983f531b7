#include "ui/charts/chart_export.h"

#include "physics/io/csv_writer.h"
#include "physics/run/channels.h"
#include "ui/charts/chart.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <algorithm>
#include <cmath>
#include <ostream>

namespace polhode::ui {

namespace {

struct CsvColumn {
    std::string name;
    Dimension dimension;
    std::vector<double> cells;
};

void addRunColumns(std::vector<CsvColumn>& columns, const Scene& scene, const Run& run,
                   std::span<const Curve> curves, const ChartRange& range) {
    if (curves.empty()) {
        return;
    }
    const std::optional<Channel>& against = curves.front().against;
    const std::string prefix =
        curves.front().kind == CurveKind::Kept ? curves.front().runName.toStdString() + ": " : "";
    std::vector<const Frame*> samples;
    CsvColumn& times = columns.emplace_back(CsvColumn{prefix + "time", Dimension::Time});
    for (const Frame& sample : recordingBehind(run, curves.front()).samples()) {
        const double across = against ? readChannel(sample, *against, scene) : sample.time;
        if (range.holds(sample.time, std::isnan(across) ? infinity : across)) {
            samples.push_back(&sample);
            times.cells.push_back(sample.time);
        }
    }
    const auto addChannel = [&](const Channel& channel) {
        CsvColumn& column = columns.emplace_back(
            CsvColumn{prefix + channelName(scene, channel), quantityOf(scene, channel)->dimension});
        for (const Frame* sample : samples) {
            column.cells.push_back(readChannel(*sample, channel, scene));
        }
    };
    if (against) {
        addChannel(*against);
    }
    std::ranges::for_each(curves, addChannel, &Curve::channel);
}

/// A plot of its own, which is laid out but never seen.
class ReportPlot : public Plot {
public:
    static constexpr double pageMillimetres = 160;

    explicit ReportPlot(const Chart& source) : Plot(nullptr, Purpose::Report) {
        QPalette paper(Qt::white);
        paper.setColor(QPalette::Base, Qt::white);
        paper.setColor(QPalette::Text, Qt::black);
        setPalette(paper);
        setFont(source.font());
        setAttribute(Qt::WA_DontShowOnScreen);
        resize(QSize(48, 30) * fontMetrics().height());
        show();
        drawAtOnce(source.drawing());
    }

    /// The device must have this widget's resolution, or its text would be of another size.
    void paintOn(QPaintDevice& device, double scale) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        render(&painter, QRectF(QPointF(), QSizeF(size()) * scale), rect());
    }
};

} // namespace

void writeChartCsv(std::ostream& out, const Chart& chart, const ChartRange& range) {
    const Scene& scene = chart.document().scene();
    const Run& run = chart.document().run();
    std::vector<CsvColumn> columns;
    addRunColumns(columns, scene, run, chart.curves(), range);
    const std::size_t each = chart.curves().size();
    for (std::size_t first = 0; first < chart.keptCurves().size(); first += each) {
        addRunColumns(columns, scene, run, std::span(chart.keptCurves()).subspan(first, each),
                      range);
    }
    for (const Curve& curve : chart.measuredCurves()) {
        Series samples = samplesOf(run, curve, range);
        const std::string name = curve.label.toStdString();
        columns.push_back(
            {columns.empty() ? "time" : "time of " + name, Dimension::Time, std::move(samples.x)});
        columns.push_back({name, curve.unit.dimension, std::move(samples.y)});
    }

    CsvWriter csv(out);
    std::size_t rows = 0;
    for (const CsvColumn& column : columns) {
        csv.heading(column.name, siSymbol(column.dimension));
        rows = std::max(rows, column.cells.size());
    }
    csv.endRow();
    for (std::size_t row = 0; row < rows; ++row) {
        for (const CsvColumn& column : columns) {
            csv.number(row < column.cells.size() ? column.cells[row] : std::nan(""));
        }
        csv.endRow();
    }
}

QImage reportImage(const Chart& chart) {
    constexpr int sharpness = 3;
    ReportPlot plot(chart);
    QImage image(plot.size() * sharpness, QImage::Format_RGB32);
    image.fill(Qt::white);
    plot.paintOn(image, sharpness);
    const int dotsPerMetre = qRound(image.width() * 1000 / ReportPlot::pageMillimetres);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

QByteArray reportSvg(const Chart& chart) {
    ReportPlot plot(chart);
    QBuffer bytes;
    QSvgGenerator svg;
    svg.setOutputDevice(&bytes);
    svg.setResolution(plot.logicalDpiY());
    constexpr double millimetresPerInch = 25.4;
    const double pageWidth = ReportPlot::pageMillimetres / millimetresPerInch * svg.resolution();
    svg.setSize(plot.size() * (pageWidth / plot.width()));
    svg.setViewBox(plot.rect());
    // Qt writes these two unescaped, so no name goes into them.
    svg.setTitle(Chart::tr("Chart"));
    svg.setDescription(QCoreApplication::applicationName());
    plot.paintOn(svg, 1);
    // Qt writes its own alias, such as "Sans Serif", which no other program knows.
    const QString attribute("font-family=\"%1\"");
    const QString family = QFontInfo(plot.font()).family() + ", sans-serif";
    return bytes.buffer().replace(attribute.arg(plot.font().family()).toUtf8(),
                                  attribute.arg(family).toUtf8());
}

QByteArray reportPdf(const Chart& chart) {
    ReportPlot plot(chart);
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&bytes);
    pdf.setTitle(chart.title());
    pdf.setCreator(QCoreApplication::applicationName());
    pdf.setResolution(plot.logicalDpiY());
    const QSizeF page = QSizeF(plot.size()) * ReportPlot::pageMillimetres / plot.width();
    pdf.setPageSize(QPageSize(page, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    plot.paintOn(pdf, static_cast<double>(pdf.width()) / plot.width());
    return bytes.data();
}

void exportChart(std::ostream& out, const Chart& chart, ChartExport format) {
    QByteArray bytes;
    switch (format) {
    case ChartExport::Csv:
        writeChartCsv(out, chart);
        break;
    case ChartExport::CsvOfRange:
        writeChartCsv(out, chart, chart.range());
        break;
    case ChartExport::Png: {
        QBuffer buffer(&bytes);
        reportImage(chart).save(&buffer, "PNG");
        break;
    }
    case ChartExport::Svg:
        bytes = reportSvg(chart);
        break;
    case ChartExport::Pdf:
        bytes = reportPdf(chart);
        break;
    }
    out.write(bytes.constData(), bytes.size());
}

} // namespace polhode::ui
