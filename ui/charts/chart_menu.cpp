#include "ui/charts/chart_menu.h"

#include "physics/run/channels.h"
#include "ui/charts/channel_menu.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_dialog.h"
#include "ui/charts/chart_panel.h"
#include "ui/charts/chart_plan.h"
#include "ui/document/document.h"
#include "ui/kit/shown_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

#include <sstream>

namespace polhode::ui {

namespace {

/// "Angular momentum" for "angular_momentum.z".
ChartSettings chartOfChannel(const Channel& channel) {
    const QString family =
        QString::fromStdString(channel.quantity).section('.', 0, 0).replace('_', ' ');
    return {(family.left(1).toUpper() + family.mid(1)).toStdString(), {channel}};
}

/// A channel of another dimension cannot share the axis, and gets a new chart.
void toggleCurve(ChartPanel& panel, Chart& chart, const Channel& channel) {
    const Dimension dimension = quantityOf(panel.document().scene(), channel)->dimension;
    if (!chart.curves().empty() && std::ranges::none_of(chart.curves(), [&](const Curve& curve) {
            return curve.unit.dimension == dimension;
        })) {
        panel.add(chartOfChannel(channel));
        return;
    }
    panel.change(chart, Chart::tr("Change curves"), [&](ChartSettings& settings) {
        if (settings.channels.empty()) {
            settings.title = chartOfChannel(channel).title;
            settings.vertical = {};
        }
        if (std::erase(settings.channels, channel) == 0) {
            settings.channels.push_back(channel);
        }
    });
}

/// Its entries do nothing once the chart is gone.
class ChartEntries {
public:
    ChartEntries(QMenu& menu, ChartPanel& panel, Chart& chart)
        : menu_(menu), panel_(&panel), chart_(&chart),
          hasCurves_(!chart.curves().empty() || !chart.measuredCurves().empty()) {}

    void addAnalysis() {
        add(menu_, chart_->hasRange() ? Chart::tr("&Fit the Range…") : Chart::tr("&Fit a Curve…"),
            Chart::tr("Fit a model between the cursors, or else to what is in sight"),
            [](ChartPanel& panel, Chart& chart) { Q_EMIT panel.fitRequested(chart); })
            ->setEnabled(hasCurves_ && !chart_->drawing().stacked);
        add(menu_, Chart::tr("&Overlay a Measured File…"), Chart::tr("Draw a real recording"),
            [](ChartPanel& panel, Chart&) { Q_EMIT panel.overlayRequested(); });
        for (const Curve& curve : chart_->measuredCurves()) {
            add(menu_, Chart::tr("Remove “%1”").arg(menuText(curve.label)),
                Chart::tr("Take this measurement off the charts"),
                [measurement = curve.measurement](ChartPanel& panel, Chart&) {
                    panel.document().measurements().remove(measurement);
                });
        }
    }

    void addChannels() {
        const ChartSettings& settings = chart_->settings();
        const Document& document = panel_->document();
        add(menu_, Chart::tr("F&ind a Curve…"),
            Chart::tr("Add or remove a curve by typing its name"),
            [](ChartPanel& panel, Chart& chart) {
                searchChannels(panel, panel.document(), chart.settings().channels,
                               [&panel, chart = QPointer(&chart)](const Channel& channel) {
                                   if (chart) {
                                       toggleCurve(panel, *chart, channel);
                                   }
                               });
            });
        add(menu_, Chart::tr("Title, Le&gend and Axes…"),
            Chart::tr("Name the chart and its curves, and fix its ranges"),
            [](ChartPanel& panel, Chart& chart) { (new ChartDialog(panel, chart))->open(); });
        addChannelMenus(*menu_.addMenu(Chart::tr("C&urves")), document, settings.channels,
                        [panel = panel_, chart = QPointer(chart_)](const Channel& channel) {
                            if (chart) {
                                toggleCurve(*panel, *chart, channel);
                            }
                        });
        const auto plotAgainst = [panel = panel_,
                                  chart = QPointer(chart_)](std::vector<Channel> against) {
            if (chart) {
                panel->change(*chart, Chart::tr("Change axis"), [&](ChartSettings& edited) {
                    edited.against = std::move(against);
                    edited.horizontal = {}; // they were of another quantity
                });
            }
        };
        QMenu* against = menu_.addMenu(Chart::tr("&Against"));
        QAction* time = against->addAction(Chart::tr("Time"), chart_, [=] { plotAgainst({}); });
        time->setCheckable(true);
        time->setChecked(settings.against.empty());
        against->addSeparator();
        addChannelMenus(*against, document, settings.against,
                        [=](const Channel& channel) { plotAgainst({channel}); });
        addSwitch(Chart::tr("&Stacked"), Chart::tr("Lay each curve on those before it"),
                  Chart::tr("Change stacking"), &ChartSettings::stacked)
            ->setEnabled(settings.against.empty());
    }

    void addView() {
        constexpr double closer = 2;
        QAction* fill = add(menu_, Chart::tr("Fill the &Window"),
                            Chart::tr("Or press Enter on the chart, and again to go back"),
                            [](ChartPanel&, Chart& chart) { Q_EMIT chart.enlargeRequested(); });
        fill->setCheckable(true);
        fill->setChecked(panel_->enlarged() == chart_);
        addSwitch(Chart::tr("&Logarithmic"), Chart::tr("Give each power of ten the same height"),
                  Chart::tr("Change scale"), &ChartSettings::logarithmic);
        add(menu_, Chart::tr("&Zoom In"), Chart::tr("Or turn the wheel over the chart"),
            [](ChartPanel&, Chart& chart) { chart.zoomBy(closer, chart.area().center()); });
        add(menu_, Chart::tr("Show &Everything"), Chart::tr("Or double-click the chart"),
            [](ChartPanel&, Chart& chart) { chart.setZoom({}); })
            ->setEnabled(chart_->zoom() != Zoom());
        add(menu_, Chart::tr("Clea&r Cursors"), Chart::tr("Two clicks on the chart set them"),
            [](ChartPanel&, Chart& chart) { chart.setCursors({}); })
            ->setEnabled(!chart_->cursors().empty());
    }

    void addOutput() {
        add(menu_, Chart::tr("Copy &Picture"), Chart::tr("On white, for a report"),
            [](ChartPanel&, Chart& chart) {
                QGuiApplication::clipboard()->setImage(reportImage(chart));
            })
            ->setEnabled(hasCurves_);
        add(menu_, Chart::tr("Copy &Data"), Chart::tr("Every sample in the range, as CSV"),
            [](ChartPanel&, Chart& chart) {
                std::ostringstream csv;
                writeChartCsv(csv, chart, chart.range());
                QGuiApplication::clipboard()->setText(QString::fromStdString(csv.str()));
            })
            ->setEnabled(hasCurves_);
        addExport(menu_, Chart::tr("Export %1 as CSV…").arg(menuText(chart_->title())),
                  Chart::tr("Every sample, in SI units"), ChartExport::Csv);
        addExport(menu_, Chart::tr("Export the Range as CSV…"),
                  Chart::tr("Every sample between the cursors, or else in sight"),
                  ChartExport::CsvOfRange)
            ->setEnabled(hasCurves_ && chart_->hasRange());
        QMenu* picture = menu_.addMenu(Chart::tr("E&xport Picture"));
        const QString tip = Chart::tr("On white, for a report");
        addExport(*picture, Chart::tr("PNG…"), tip, ChartExport::Png);
        addExport(*picture, Chart::tr("SVG…"), tip, ChartExport::Svg);
        addExport(*picture, Chart::tr("PDF…"), tip, ChartExport::Pdf);
    }

    void addRemoval() {
        add(menu_, Chart::tr("Remove &This Chart"), Chart::tr("Take it off the panel"),
            [](ChartPanel& panel, Chart& chart) { panel.remove(chart); })
            ->setEnabled(panel_->canRemove(*chart_));
    }

private:
    QAction* add(QMenu& menu, const QString& text, const QString& tip,
                 const std::function<void(ChartPanel&, Chart&)>& act) {
        QAction* action = menu.addAction(
            text, chart_, [act, panel = panel_, chart = chart_] { act(*panel, *chart); });
        action->setToolTip(tip);
        menu.setToolTipsVisible(true);
        return action;
    }

    QAction* addSwitch(const QString& text, const QString& tip, const QString& label,
                       bool ChartSettings::* setting) {
        QAction* action = add(menu_, text, tip, [=](ChartPanel& panel, Chart& chart) {
            panel.change(chart, label, [setting](ChartSettings& edited) {
                edited.*setting = !(edited.*setting);
            });
        });
        action->setCheckable(true);
        action->setChecked(chart_->settings().*setting);
        return action;
    }

    QAction* addExport(QMenu& menu, const QString& text, const QString& tip, ChartExport format) {
        QAction* action = add(menu, text, tip, [format](ChartPanel& panel, Chart& chart) {
            Q_EMIT panel.exportRequested(chart, format);
        });
        action->setEnabled(hasCurves_);
        return action;
    }

    QMenu& menu_;
    ChartPanel* panel_;
    Chart* chart_;
    bool hasCurves_;
};

} // namespace

void fillChartMenu(QMenu& menu, ChartPanel& panel, Chart& chart) {
    ChartEntries entries(menu, panel, chart);
    entries.addAnalysis();
    menu.addSeparator();
    if (panel.isOfScene(chart)) {
        entries.addChannels();
    }
    entries.addView();
    menu.addSeparator();
    entries.addOutput();
    menu.addSeparator();
    fillNewChartMenu(*menu.addMenu(Chart::tr("&New Chart")), panel);
    entries.addRemoval();
}

void fillNewChartMenu(QMenu& menu, ChartPanel& panel) {
    menu.setToolTipsVisible(true);
    menu.addAction(Chart::tr("Energy &Ledger"), &panel,
                   [&panel] { panel.add(energyLedger(panel.document().scene())); })
        ->setToolTip(Chart::tr("Where the energy is, and where it went"));
    menu.addSeparator();
    addChannelMenus(menu, panel.document(), {},
                    [&panel](const Channel& channel) { panel.add(chartOfChannel(channel)); });
}

} // namespace polhode::ui
