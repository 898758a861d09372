package weir.cli;

import picocli.CommandLine.Command;

@Command(
    name = "dlq",
    description = "Work with dead letters: records that could not be stored or delivered.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DlqListCommand.class,
      DlqGroupsCommand.class,
      DlqShowCommand.class,
      DlqReplayCommand.class,
      DlqDiscardCommand.class
    })
final class DlqCommand {}
