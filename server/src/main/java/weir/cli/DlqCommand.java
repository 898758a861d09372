package weir.cli;

import picocli.CommandLine.Command;

@Command(
    name = "dlq",
    description = "Work with dead letters: records that could not be stored or delivered.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {DlqListCommand.class})
final class DlqCommand {}
